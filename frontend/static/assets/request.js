/** Calls Sluice as the signed-in user. Fails with words that are fit to show. */
export async function request(url, options = {}) {
  const headers = { "X-XSRF-TOKEN": document.querySelector("meta[name=csrf-token]").content };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(problemIn(0));
  });
  if (!response.ok) throw new Error(problemIn(response.status, await response.text()));
  return response;
}

/** What a failed answer says. Status 0 means that there was none. */
export function problemIn(status, body) {
  if (status === 0) return "Sluice does not answer.";
  if (status === 401) return "Your session has ended. Reload the page to sign in again.";
  const otherwise = `The server answered with status ${status}.`;
  try {
    return JSON.parse(body).detail ?? otherwise;
  } catch {
    // A proxy in front of Sluice answers in its own way.
    return otherwise;
  }
}

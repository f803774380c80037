/** Calls Sluice as the signed-in user. Fails with words that are fit to show. */
export async function request(url, options = {}) {
  const headers = { "X-XSRF-TOKEN": document.querySelector("meta[name=csrf-token]").content };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error("Sluice does not answer.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("Your session has ended. Reload the page to sign in again.");
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `Sluice answered with status ${response.status}.`);
}

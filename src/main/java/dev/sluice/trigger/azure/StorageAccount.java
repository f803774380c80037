package dev.sluice.trigger.azure;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Urls;
import dev.sluice.trigger.Checks;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.OwnIdentity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One service of an Azure Storage account, read with a shared key, a shared access signature or Sluice's own token. */
final class StorageAccount implements AutoCloseable {
    /** Recent enough for tokens, and old enough for Azure Stack Hub. */
    private static final String VERSION = "2019-07-07";

    /** The eleven standard headers that a signature covers. A read sends none of them. */
    private static final String NO_STANDARD_HEADERS = "\n".repeat(11);

    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final XMLInputFactory XML = XMLInputFactory.newDefaultFactory();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    }

    /** The services, each with its label in a host name and its key in a connection string. */
    enum Service {
        BLOB("blob", "BlobEndpoint"),
        QUEUE("queue", "QueueEndpoint");

        private final String label;
        private final String key;

        Service(String label, String key) {
            this.label = label;
            this.key = key;
        }
    }

    /** Adds the proof to a request that is otherwise complete. */
    private interface Authorizer {
        Request authorize(Request request, String date, Map<String, String> query) throws IOException;
    }

    /** Sees an element of an answer, positioned at its start. */
    interface Visitor {
        void visit(String element, XMLStreamReader xml) throws XMLStreamException;
    }

    private final URI root;
    private final Authorizer authorizer;
    private final @Nullable AccessToken token;
    private final TriggerContext context;

    private StorageAccount(URI root, Authorizer authorizer, @Nullable AccessToken token, TriggerContext context) {
        this.root = root;
        this.authorizer = authorizer;
        this.token = token;
        this.context = context;
    }

    static StorageAccount of(Service service, ConnectionString connection, TriggerContext context) {
        String address = connection.get(service.key);
        if (address == null) {
            address = requireNonNullElse(connection.get("DefaultEndpointsProtocol"), "https") + "://"
                    + connection.required("AccountName") + "." + service.label + "."
                    + requireNonNullElse(connection.get("EndpointSuffix"), "core.windows.net");
        }
        String signature = connection.get("SharedAccessSignature");
        if (signature != null && connection.get("AccountKey") == null) {
            URI signed = connection.url(address + "?" + signature.replaceFirst("^\\?", ""));
            return new StorageAccount(signed, (request, _, _) -> request, null, context);
        }
        return new StorageAccount(connection.url(address), sharedKey(connection), null, context);
    }

    /** @param privateSuffix all that follows the account's name in a private cloud */
    static StorageAccount of(
            Service service,
            String account,
            AzureCloud cloud,
            @Nullable String privateSuffix,
            PodIdentity identity,
            TriggerContext context)
            throws Exception {
        return of(service, cloud.address(account, service.label + ".core", privateSuffix), cloud, identity, context);
    }

    static StorageAccount of(
            Service service, URI address, AzureCloud cloud, PodIdentity identity, TriggerContext context)
            throws Exception {
        OwnIdentity.permit(
                context.outbound(), address, Pattern.compile("[^.]+\\." + service.label + "\\.core\\.[^.]+\\.[^.]+"));
        AccessToken token = AzureTokens.workload(identity, cloud, "https://storage.azure.com", context);
        return new StorageAccount(address, (request, _, _) -> request.bearer(token.get()), token, context);
    }

    private static Authorizer sharedKey(ConnectionString connection) {
        String account = connection.required("AccountName");
        byte[] key;
        try {
            key = Base64.getDecoder().decode(connection.required("AccountKey"));
        } catch (IllegalArgumentException e) {
            throw connection.malformed("has an AccountKey that is not Base64");
        }
        return (request, date, query) -> {
            var text = new StringBuilder(request.method() + "\n" + NO_STANDARD_HEADERS)
                    .append("x-ms-date:" + date + "\nx-ms-version:" + VERSION + "\n")
                    .append("/" + account + request.url().getRawPath());
            new TreeMap<>(query).forEach((name, value) -> text.append("\n" + name + ":" + value));
            return request.header(
                    "Authorization", "SharedKey " + account + ":" + ConnectionString.sign(key, text.toString()));
        };
    }

    /** @param path not yet escaped, and without a leading slash */
    <T> T send(String method, String path, Map<String, String> query, Outbound.Reader<T> reader) throws IOException {
        String date = DATE.format(context.clock().instant());
        Request request = Request.of(method, root)
                .path("/" + Urls.encode(path).replace("%2F", "/"))
                .header("x-ms-date", date)
                .header("x-ms-version", VERSION);
        for (var parameter : query.entrySet()) {
            request = request.query(parameter.getKey(), parameter.getValue());
        }
        return CloudRequests.send(context.outbound(), authorizer.authorize(request, date, query), reader);
    }

    /** The response if it is a success; else a failure with Storage's error code. */
    static Response ok(Response response) throws IOException {
        if (response.status() / 100 == 2) {
            return response;
        }
        String code = errorCode(response);
        OutboundException failure = response.failure(code);
        if (code.equals("ServerBusy")) {
            throw ReadException.throttled(String.valueOf(failure.getMessage()));
        }
        throw failure;
    }

    static String errorCode(Response response) {
        return CloudRequests.errorCode(response.header("x-ms-error-code"));
    }

    /** Visits every element of a successful answer. The root must be the expected one, or any page would read as empty. */
    static void visit(Response response, String root, Visitor visitor) throws IOException {
        try {
            XMLStreamReader xml = XML.createXMLStreamReader(
                    new ByteArrayInputStream(ok(response).body()));
            xml.nextTag();
            xml.require(XMLStreamConstants.START_ELEMENT, null, root);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    visitor.visit(xml.getLocalName(), xml);
                }
            }
        } catch (XMLStreamException e) {
            throw response.failure("the answer is not one that Azure Storage gives");
        }
    }

    /** Reports a queue's or container's name that Storage cannot have, and that could change a request's path. */
    static void checkName(Checks checks, String parameter, @Nullable String name) {
        if (name != null && !name.matches("\\$?[A-Za-z0-9][A-Za-z0-9-]*")) {
            checks.invalid(parameter, parameter + " must be a name of letters, digits and hyphens");
        }
    }

    @Override
    public void close() {
        if (token != null) {
            token.close();
        }
    }
}

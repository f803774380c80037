package dev.sluice.web.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Address;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springdoc.core.configuration.SpringDocConfiguration;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.properties.SpringDocConfigProperties;
import org.springdoc.core.utils.SpringDocUtils;
import org.springdoc.webmvc.core.configuration.SpringDocWebMvcConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

class OpenApiDocumentTest {
    private static final Path FILE = Path.of("src/main/resources/dev/sluice/web/api/openapi.json");
    private static final List<String> KINDS =
            Arrays.stream(Kind.values()).map(Kind::plural).toList();

    @Test
    void theCommittedDocumentIsTheOneThatTheControllersGenerate() {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class, Address.class);
        // The controllers are only looked at, never called.
        new WebApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        WebMvcAutoConfiguration.class,
                        SpringDocConfiguration.class,
                        SpringDocConfigProperties.class,
                        SpringDocWebMvcConfiguration.class))
                .withPropertyValues(
                        "springdoc.writer-with-default-pretty-printer=true", "springdoc.writer-with-order-by-keys=true")
                .withBean(ResourceApi.class, () -> new ResourceApi(null, null))
                .withBean(HistoryApi.class, () -> new HistoryApi(null, null, null))
                .withBean(ReplayApi.class, () -> new ReplayApi(null, null, null, null))
                .withBean(RecordSchemas.class, RecordSchemas::new)
                .withBean(OpenApiCustomizer.class, () -> OpenApiDocumentTest::complete)
                .run(context -> {
                    String generated = MockMvcBuilders.webAppContextSetup(context)
                                    .build()
                                    .perform(get("/v3/api-docs"))
                                    .andReturn()
                                    .getResponse()
                                    .getContentAsString()
                            + "\n";
                    if (Boolean.getBoolean("rewrite")) {
                        Files.writeString(FILE, generated);
                    }
                    assertThat(generated).contains("/api/v1/namespaces/{namespace}/{kind}/{name}/decisions");
                    assertThat(Files.readString(FILE))
                            .withFailMessage(
                                    "%s is stale. Rewrite it with: mvn test -Dtest=OpenApiDocumentTest -Drewrite=true",
                                    FILE)
                            .isEqualToNormalizingNewlines(generated);
                });
    }

    /** Adds what holds for every path, and so is not declared on any. */
    private static void complete(OpenAPI api) {
        api.info(new Info()
                        .title("Sluice")
                        .version("v1")
                        .description("Callers see and do what Kubernetes RBAC allows them on the resource itself."))
                .servers(List.of(new Server().url("/")))
                .addSecurityItem(new SecurityRequirement().addList("kubernetesToken"));
        var problem = new ObjectSchema()
                .addProperty("status", new IntegerSchema())
                .addProperty("title", new StringSchema())
                .addProperty("detail", new StringSchema())
                .addProperty("instance", new StringSchema());
        api.getComponents()
                .addSecuritySchemes(
                        "kubernetesToken",
                        new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"))
                .addResponses(
                        "Problem",
                        new ApiResponse()
                                .description("An error, as in RFC 9457")
                                .content(new Content()
                                        .addMediaType("application/problem+json", new MediaType().schema(problem))));
        api.getPaths().forEach((path, item) -> {
            item.readOperations().forEach(OpenApiDocumentTest::complete);
            if (path.contains("{kind}")) {
                item.addParametersItem(new PathParameter().name("namespace").schema(new StringSchema()))
                        .addParametersItem(new PathParameter().name("kind").schema(new StringSchema()._enum(KINDS)))
                        .addParametersItem(new PathParameter().name("name").schema(new StringSchema()));
            }
        });
    }

    private static void complete(Operation operation) {
        operation.getResponses().addApiResponse("default", new ApiResponse().$ref("Problem"));
        if (operation.getParameters() != null) {
            operation.getParameters().stream()
                    .filter(parameter -> parameter.getName().equals("kind"))
                    .forEach(parameter -> parameter.schema(new StringSchema()._enum(KINDS)));
        }
    }
}

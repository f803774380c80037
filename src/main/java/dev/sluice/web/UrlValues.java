package dev.sluice.web;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Order;
import dev.sluice.web.fleet.State;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.converter.Converter;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** How the values in a path or query are spelt: as the API writes them, in any case. */
@Configuration(proxyBeanMethods = false)
class UrlValues implements WebMvcConfigurer {

    private static final Choice<Kind> KINDS = new Choice<>(Kind.class, Kind::plural);
    private static final Choice<Reason> REASONS = new Choice<>(Reason.class, Reason::code);
    private static final List<Choice<?>> CHOICES =
            List.of(KINDS, REASONS, new Choice<>(State.class, State::code), new Choice<>(Order.class, Order::code));

    @Override
    public void addFormatters(FormatterRegistry registry) {
        CHOICES.forEach(choice -> choice.register(registry));
        // The plus sign of an offset arrives as a space unless the caller thought to encode it.
        registry.addConverter(
                String.class,
                Instant.class,
                text -> OffsetDateTime.parse(text.strip().replace(' ', '+')).toInstant());
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new HandlerMethodArgumentResolver() {
            @Override
            public boolean supportsParameter(MethodParameter parameter) {
                return parameter.getParameterType() == Address.class;
            }

            @Override
            public Address resolveArgument(
                    MethodParameter parameter,
                    @Nullable ModelAndViewContainer container,
                    NativeWebRequest request,
                    @Nullable WebDataBinderFactory binders) {
                var path = (Map<?, ?>) requireNonNull(request.getAttribute(
                        HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, RequestAttributes.SCOPE_REQUEST));
                return new Address(
                        requireNonNull(KINDS.parse(String.valueOf(path.get("kind")))),
                        String.valueOf(path.get("namespace")),
                        String.valueOf(path.get("name")));
            }
        });
    }

    /** What would have been accepted, to finish the sentence "The parameter must be". */
    static String expected(TypeMismatchException mismatch) {
        Class<?> type = mismatch.getRequiredType();
        for (Choice<?> choice : CHOICES) {
            if (choice.type() == type) {
                return "one of " + choice.spellings();
            }
        }
        if (type == Instant.class) {
            return "a time such as 2026-03-01T09:30:00Z";
        }
        if (type == Set.class) {
            return "a list of " + REASONS.spellings();
        }
        return type == boolean.class ? "true or false" : "a whole number";
    }

    private record Choice<E extends Enum<E>>(Class<E> type, Function<E, String> spelling) {

        void register(FormatterRegistry registry) {
            Converter<String, @Nullable E> converter = this::parse;
            registry.addConverter(String.class, type, converter);
        }

        @Nullable
        E parse(String text) {
            return text.isEmpty()
                    ? null
                    : Arrays.stream(type.getEnumConstants())
                            .filter(value -> spelling.apply(value).equalsIgnoreCase(text))
                            .findFirst()
                            .orElseThrow(IllegalArgumentException::new);
        }

        String spellings() {
            return Arrays.stream(type.getEnumConstants()).map(spelling).collect(Collectors.joining(", "));
        }
    }
}

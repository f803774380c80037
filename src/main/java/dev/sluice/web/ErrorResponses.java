package dev.sluice.web;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.webmvc.error.ErrorAttributes;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.springframework.web.util.UriComponentsBuilder;

/** Every error ends here, from a filter or a controller: a page for a browser, RFC 9457 for anything else. */
@Lazy
@Controller
class ErrorResponses implements ErrorController {

    private final ErrorAttributes errors;

    ErrorResponses(ErrorAttributes errors) {
        this.errors = errors;
    }

    @RequestMapping("/error")
    Object error(HttpServletRequest request, WebRequest attributes) {
        HttpStatus status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                ? Objects.requireNonNullElse(HttpStatus.resolve(code), HttpStatus.INTERNAL_SERVER_ERROR)
                : HttpStatus.NOT_FOUND;
        String path = Objects.toString(request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI), "/error");
        ProblemDetail problem = ProblemDetail.forStatusAndDetail(status, detail(status, request, attributes));
        problem.setInstance(UriComponentsBuilder.fromPath(path).build().toUri());
        if (!path.startsWith(request.getContextPath() + "/api/")
                && String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains(MediaType.TEXT_HTML_VALUE)) {
            return new ModelAndView("problem", Map.of("problem", problem), status);
        }
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(problem);
    }

    private String detail(HttpStatus status, HttpServletRequest request, WebRequest attributes) {
        Throwable error = errors.getError(attributes);
        if (error instanceof MethodArgumentTypeMismatchException mismatch) {
            return "The parameter %s must be %s.".formatted(mismatch.getName(), UrlValues.expected(mismatch));
        }
        if (error instanceof NoResourceFoundException) {
            return "There is nothing at this address.";
        }
        if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
            // An unforeseen exception's message could hold anything.
            return "Sluice could not answer. Its log has the cause.";
        }
        return request.getAttribute(RequestDispatcher.ERROR_MESSAGE) instanceof String message && !message.isBlank()
                ? message
                : "The request could not be read.";
    }
}

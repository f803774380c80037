package dev.sluice.web;

import dev.sluice.history.HistoryUnavailableException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers 503 while the database is down. */
@ControllerAdvice
class HistoryOutage {

    @ExceptionHandler
    void unavailable(HistoryUnavailableException outage, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            // Breaking the connection is the only way left to say that an export is incomplete.
            throw outage;
        }
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "inline");
        response.sendError(HttpStatus.SERVICE_UNAVAILABLE.value(), outage.getMessage());
    }
}

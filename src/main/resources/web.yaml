server:
  address: 127.0.0.1
  compression:
    enabled: true
  # A token that lists many groups runs to several kilobytes.
  max-http-request-header-size: 32KB
  tomcat:
    use-relative-redirects: true
    # Platform threads, which the system preempts: on a virtual one, a replay or a scrape would hold up the cycles.
    threads:
      max: 64
      min-spare: 2

spring:
  mvc:
    log-resolved-exception: false
    # This filter would read any PUT's body into memory, before the caller is known.
    formcontent:
      filter:
        enabled: false
  servlet:
    multipart:
      enabled: false
  thymeleaf:
    # A page is rendered whole before it is sent, so that a failure gives an error page and not half a page.
    servlet:
      produce-partial-output-while-processing: false
  web:
    resources:
      cache:
        # Entries in the jar have a fixed date, which would make an old script look current after an upgrade.
        use-last-modified: false
        cachecontrol:
          max-age: 10m

logging:
  level:
    # A caller's mistake is answered, not logged: otherwise anyone could fill the log.
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
    org.apache.coyote.http11.Http11Processor: warn
    org.apache.tomcat.util.http.parser.Cookie: warn
    # A failed access review is answered with 503.
    com.github.benmanes.caffeine: error
    org.springframework.web.servlet.DispatcherServlet: warn
    org.springframework.boot.webmvc.autoconfigure.WelcomePageHandlerMapping: warn
    org.springframework.security: error
    org.apache.catalina: warn

---
spring:
  config:
    activate:
      on-cloud-platform: kubernetes
server:
  address: 0.0.0.0

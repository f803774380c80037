spring:
  application:
    name: sluice
  config:
    import:
      - classpath:history.yaml
      - classpath:web.yaml
  main:
    banner-mode: "off"
    log-startup-info: false
  lifecycle:
    timeout-per-shutdown-phase: 5s

sluice:
  cluster-object-namespace: ${KEDA_CLUSTER_OBJECT_NAMESPACE:}

management:
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      show-details: always
      probes:
        enabled: true
      # The probes are open to anyone, so they give no details. Neither fails for a database or an API server that is
      # away: a restart would not bring it back.
      group:
        liveness:
          include: livenessState
          show-details: never
        readiness:
          include: readinessState,caches
          show-details: never
  health:
    diskspace:
      enabled: false
    ssl:
      enabled: false

logging:
  level:
    root: warn
    dev.sluice: info
    # These log a stack trace for every retry, and may quote an object or an answer. Sluice reports the cause itself.
    io.fabric8: "off"
    com.azure: "off"
    # A failure to start is reported once, with advice.
    org.springframework.boot.web.server.servlet.context: error

sluice:
  history:
    max-age: 30d
    max-size: 2GB
    buffer-size: 16MB

spring:
  autoconfigure:
    # History opens its own pool, schema and JPA on demand, so that Sluice starts and scales while the database is down.
    exclude: org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration

logging:
  level:
    # An outage is logged once, with its cause, and not by each layer on each retry.
    com.zaxxer.hikari: error
    org.flywaydb: error
    org.hibernate: error
    org.springframework.transaction.support.TransactionTemplate: "off"
    # The driver's warnings quote URLs, passwords and all.
    org.postgresql: error

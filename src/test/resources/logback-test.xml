<configuration>
  <!-- Tests provoke failures on purpose. Use -Dsluice.test.log=INFO or DEBUG to see what the libraries make of them. -->
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{30} %msg%n</pattern>
    </encoder>
  </appender>
  <root level="${sluice.test.log:-ERROR}">
    <appender-ref ref="console"/>
  </root>
</configuration>

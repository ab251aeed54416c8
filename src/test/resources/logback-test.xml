<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>target/test.log</file>
    <append>false</append>
    <encoder><pattern>%level [%thread] %logger{30} %msg%n</pattern></encoder>
  </appender>
  <root level="warn"><appender-ref ref="file"/></root>
</configuration>

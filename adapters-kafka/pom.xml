<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hdstore</groupId>
    <artifactId>hdstore</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hdstore-adapters-kafka</artifactId>
  <description>The consumer of Kafka topics.</description>

  <dependencies>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-interchange</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-compression</artifactId>
    </dependency>
  </dependencies>
</project>

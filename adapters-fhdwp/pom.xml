<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hdstore</groupId>
    <artifactId>hdstore</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hdstore-adapters-fhdwp</artifactId>
  <description>FHDWP, the data plane: writes on their way in, and results on their way out.</description>

  <dependencies>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-interchange</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
  </dependencies>
</project>

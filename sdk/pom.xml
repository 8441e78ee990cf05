<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hdstore</groupId>
    <artifactId>hdstore</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hdstore-sdk</artifactId>
  <description>The Java clients that ingest and query.</description>

  <dependencies>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-adapters-fhdwp</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-adapters-duckdb</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-adapters-proxy</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-adapters-dms</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.2</version>
    </dependency>
    <dependency>
      <groupId>io.hdstore</groupId>
      <artifactId>hdstore-adapters-storage</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

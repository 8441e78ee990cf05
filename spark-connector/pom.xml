<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hdstore</groupId>
    <artifactId>hdstore</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hdstore-spark-connector</artifactId>
  <description>Spark's data source: one jar for Java 17, which uses only Spark's own libraries.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

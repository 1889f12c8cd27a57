<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.repairscope</groupId>
    <artifactId>repairscope-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>repairscope-world-model</artifactId>
  <name>RepairScope world model</name>
  <description>An error-aware graph world model that learns how errors spread in calling trees.</description>

  <properties>
    <module.name>dev.repairscope.worldmodel</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.repairscope</groupId>
      <artifactId>repairscope</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.repairscope</groupId>
      <artifactId>repairscope-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries it would pass on to those who import it. -->
  <groupId>dev.repairscope</groupId>
  <artifactId>repairscope-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>RepairScope BOM</name>
  <description>One version for every RepairScope module.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The RepairScope maintainers</name>
    </developer>
  </developers>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-workflow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-peers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-world-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-opentelemetry</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-agentic</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.repairscope</groupId>
        <artifactId>repairscope-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>

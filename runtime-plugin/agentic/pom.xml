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

  <artifactId>repairscope-agentic</artifactId>
  <name>RepairScope for langchain4j-agentic</name>
  <description>Covers agents that another library builds, and makes a workflow one run.</description>

  <properties>
    <module.name>dev.repairscope.agentic</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.repairscope</groupId>
      <artifactId>repairscope</artifactId>
    </dependency>
    <!-- The application chooses its version. The Spring Boot starter needs only the hook. -->
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-agentic</artifactId>
      <scope>provided</scope>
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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>older-versions</id>
            <phase>process-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/older</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j</artifactId>
                  <version>1.19.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j-core</artifactId>
                  <version>1.19.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j</artifactId>
                  <version>1.12.2</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j-core</artifactId>
                  <version>1.12.2</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j</artifactId>
                  <version>1.11.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.langchain4j</groupId>
                  <artifactId>langchain4j-core</artifactId>
                  <version>1.11.0</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

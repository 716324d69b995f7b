<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.onrep</groupId>
    <artifactId>onrep-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>onrep-runtime</artifactId>
  <name>OnRep runtime</name>
  <description>Worlds, actors and the replication that keeps clients in step with a server.</description>

  <properties>
    <core.folder>${project.basedir}/../core</core.folder>
    <all.sources>${project.build.directory}/all-sources</all.sources>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.onrep</groupId>
      <artifactId>onrep-annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <!-- Its classes go into this jar, so that a game's class path needs no other. -->
    <dependency>
      <groupId>dev.onrep</groupId>
      <artifactId>onrep-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${core.folder}/target/classes</directory>
        <includes>
          <include>dev/**/*.class</include>
        </includes>
        <excludes>
          <exclude>dev/onrep/Installed.class</exclude>
        </excludes>
      </resource>
    </resources>

    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>gather-sources</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${all.sources}</outputDirectory>
              <resources>
                <resource>
                  <directory>${core.folder}/src/main/java</directory>
                  <excludes>
                    <exclude>dev/onrep/Installed.java</exclude>
                  </excludes>
                </resource>
                <resource>
                  <directory>${core.folder}/target/generated-sources/annotations</directory>
                </resource>
                <resource>
                  <directory>src/main/java</directory>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <classpathDependencyExcludes>dev.onrep:onrep-core</classpathDependencyExcludes>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>sources</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classesDirectory>${all.sources}</classesDirectory>
              <classifier>sources</classifier>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourcepath>${all.sources}</sourcepath>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

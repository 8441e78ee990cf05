package io.hdstore.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import org.jspecify.annotations.NullMarked;

/** Dependencies point inward, and each framework stays in the modules that own it. */
@AnalyzeClasses(packages = "io.hdstore", importOptions = ImportOption.DoNotIncludeTests.class)
class ModuleRulesTest {
  private static final String JDK = "java..";
  private static final String NULLNESS = "org.jspecify.annotations";
  private static final String DOMAIN = "io.hdstore.domain..";
  private static final String APPLICATION = "io.hdstore.application..";
  private static final String INTERCHANGE = "io.hdstore.interchange..";
  private static final String ADAPTERS = "io.hdstore.adapters..";
  private static final String SDK = "io.hdstore.sdk..";
  private static final String BOOTSTRAP = "io.hdstore.bootstrap..";
  private static final String TEST_SERVERS = "io.hdstore.testservers..";

  @ArchTest
  static final ArchRule EVERY_CLASS_BELONGS_TO_A_MODULE =
      classes()
          .should()
          .resideInAnyPackage(
              DOMAIN, APPLICATION, INTERCHANGE, ADAPTERS, SDK, BOOTSTRAP, TEST_SERVERS);

  @ArchTest
  static final ArchRule DOMAIN_USES_ONLY_THE_JDK =
      classes()
          .that()
          .resideInAPackage(DOMAIN)
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(DOMAIN, JDK, "jdk.incubator.vector", NULLNESS);

  @ArchTest
  static final ArchRule DOMAIN_ONLY_COMPUTES =
      noClasses()
          .that()
          .resideInAPackage(DOMAIN)
          .should()
          .dependOnClassesThat(
              Effects.NATIVE_TYPES
                  .or(Effects.FILE_TYPES)
                  .or(Effects.EXECUTOR_TYPES)
                  .or(Effects.CLOCK_TYPES));

  @ArchTest
  static final ArchRule APPLICATION_USES_ONLY_THE_DOMAIN =
      classes()
          .that()
          .resideInAPackage(APPLICATION)
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(APPLICATION, DOMAIN, JDK, NULLNESS);

  @ArchTest
  static final ArchRule APPLICATION_LEAVES_THE_OUTSIDE_TO_ADAPTERS =
      noClasses()
          .that()
          .resideInAPackage(APPLICATION)
          .should()
          .dependOnClassesThat(Effects.NATIVE_TYPES.or(Effects.FILE_AND_SOCKET_ACCESS));

  @ArchTest
  static final ArchRule THE_CORE_IS_HANDED_ITS_THREADS_AND_ITS_CLOCK =
      noClasses()
          .that()
          .resideInAnyPackage(DOMAIN, APPLICATION)
          .should()
          .accessTargetWhere(Effects.STARTS_THREADS.or(Effects.READS_THE_SYSTEM_CLOCK));

  @ArchTest
  static final ArchRule NO_ADAPTER_USES_ANOTHER =
      slices().matching("io.hdstore.adapters.(*)..").should().notDependOnEachOther();

  @ArchTest
  static final ArchRule INTERCHANGE_USES_NO_ADAPTER =
      noClasses()
          .that()
          .resideInAPackage(INTERCHANGE)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(ADAPTERS);

  @ArchTest static final ArchRule NOTHING_USES_THE_SDK = onlyFrom(SDK, SDK);

  @ArchTest
  static final ArchRule THE_SDK_USES_ONLY_THE_ADAPTERS_OF_A_CLIENT =
      noClasses()
          .that()
          .resideInAPackage(SDK)
          .should()
          .dependOnClassesThat(
              resideInAPackage(ADAPTERS)
                  .and(resideOutsideOfPackages("..adapters.[fhdwp|proxy|dms|duckdb]..")));

  @ArchTest static final ArchRule NOTHING_USES_BOOTSTRAP = onlyFrom(BOOTSTRAP, BOOTSTRAP);

  @ArchTest
  static final ArchRule SPRING_STAYS_IN_BOOTSTRAP_AND_THE_WEB_ADAPTER =
      onlyFrom("org.springframework..", BOOTSTRAP, "io.hdstore.adapters.web..");

  @ArchTest
  static final ArchRule DUCKDB_STAYS_IN_ITS_ADAPTER =
      onlyFrom("org.duckdb..", "io.hdstore.adapters.duckdb..");

  @ArchTest
  static final ArchRule KAFKA_STAYS_IN_ITS_ADAPTER =
      onlyFrom("org.apache.kafka..", "io.hdstore.adapters.kafka..");

  @ArchTest
  static final ArchRule THE_AWS_SDK_STAYS_IN_ITS_ADAPTER =
      onlyFrom("software.amazon..", "io.hdstore.adapters.s3..");

  @ArchTest
  static final ArchRule JDBC_STAYS_IN_THE_DUCKDB_ADAPTER =
      onlyFrom("java.sql..", "io.hdstore.adapters.duckdb..");

  @ArchTest
  static void everyPackageIsNullMarked(JavaClasses classes) {
    assertThat(
            classes.stream()
                .map(JavaClass::getPackage)
                .filter(javaPackage -> !javaPackage.isAnnotatedWith(NullMarked.class))
                .map(javaPackage -> javaPackage.getName())
                .distinct())
        .as("packages without a @NullMarked package-info.java")
        .isEmpty();
  }

  private static ArchRule onlyFrom(String used, String... users) {
    return noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used);
  }
}

package io.hdstore.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import java.time.InstantSource;
import java.util.concurrent.Executor;

/** The parts of the JDK that reach beyond a computation. */
final class Effects {
  static final DescribedPredicate<JavaClass> NATIVE_TYPES =
      types(
          "allocate native memory or run native code",
          "java\\.lang\\.foreign\\.(Arena|Linker|SymbolLookup).*|java\\.lang\\.Process.*");

  static final DescribedPredicate<JavaClass> FILE_AND_SOCKET_ACCESS =
      types(
          "open files or sockets",
          "java\\.io\\.(File.*|RandomAccessFile)|java\\.nio\\.file\\.(Files|FileSystems?)"
              + "|java\\.nio\\.channels\\..*|java\\.net\\.(.*Socket|URL.*|http\\..*)");

  static final DescribedPredicate<JavaClass> FILE_TYPES =
      FILE_AND_SOCKET_ACCESS.or(resideInAPackage("java.nio.file.."));

  static final DescribedPredicate<JavaClass> EXECUTOR_TYPES = assignableTo(Executor.class);

  static final DescribedPredicate<JavaClass> CLOCK_TYPES = assignableTo(InstantSource.class);

  static final DescribedPredicate<JavaAccess<?>> STARTS_THREADS =
      members(
          "starts threads",
          "java\\.lang\\.Thread\\.(<init>|start.*|of.*)|java\\.util\\.Timer\\..*"
              + "|java\\.util\\.concurrent\\.(Executors\\.new.*|.*PoolExecutor\\.<init>"
              + "|ForkJoinPool\\.(<init>|commonPool))|java\\..*\\.parallel.*");

  static final DescribedPredicate<JavaAccess<?>> READS_THE_SYSTEM_CLOCK =
      members(
          "reads the system clock",
          "java\\.lang\\.System\\.(currentTimeMillis|nanoTime)"
              + "|java\\.time\\.(\\w+\\.now|(Clock|InstantSource)\\.(system|tick).*)");

  private Effects() {}

  private static DescribedPredicate<JavaClass> types(String description, String names) {
    return describe(description, type -> type.getName().matches(names));
  }

  private static DescribedPredicate<JavaAccess<?>> members(String description, String names) {
    return describe(
        description,
        access -> (access.getTargetOwner().getName() + "." + access.getName()).matches(names));
  }
}

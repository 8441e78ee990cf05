package io.hdstore.adapters.duckdb.sql.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Arrays;

/** Calls into DuckDB's library, and lets it call back. */
final class NativeLibrary {
  /** All of the address space, for reading and writing what DuckDB points to. */
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** A {@code duckdb_result}, whose fields only DuckDB reads. */
  static final MemoryLayout RESULT =
      MemoryLayout.structLayout(MemoryLayout.sequenceLayout(6, JAVA_LONG));

  /** In a worker, it names the library's file. */
  static final String FILE_PROPERTY = "hdstore.duckdb.library";

  private static final SymbolLookup SYMBOLS = load();
  private static final LibraryFile FILE = new LibraryFile(SYMBOLS.findOrThrow("duckdb_open"));
  private static final MethodHandle FETCH_CHUNK =
      link("duckdb_fetch_chunk", FunctionDescriptor.of(JAVA_LONG, RESULT));

  private NativeLibrary() {}

  static MethodHandle link(String name, FunctionDescriptor descriptor) {
    return Linker.nativeLinker().downcallHandle(SYMBOLS.findOrThrow(name), descriptor);
  }

  /** A function of the system's C library. */
  static MethodHandle system(String name, FunctionDescriptor descriptor) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), descriptor);
  }

  static Path file() throws IOException {
    return FILE.path();
  }

  /**
   * The address of a C function that calls a static method, whose arguments are all longs. The
   * method must never throw, as that would end the process.
   */
  static long callback(MethodHandles.Lookup owner, String name, Class<?> result, int arity) {
    MemoryLayout[] arguments = new MemoryLayout[arity];
    Arrays.fill(arguments, JAVA_LONG);
    FunctionDescriptor descriptor =
        result == void.class
            ? FunctionDescriptor.ofVoid(arguments)
            : FunctionDescriptor.of(ValueLayout.JAVA_BOOLEAN, arguments);
    try {
      MethodHandle target = owner.findStatic(owner.lookupClass(), name, descriptor.toMethodType());
      return Linker.nativeLinker().upcallStub(target, descriptor, Arena.global()).address();
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("No callback " + name, missing);
    }
  }

  /** The next chunk of a result, or 0. This is the one call that takes a struct by value. */
  static long fetchChunk(MemorySegment result) {
    try {
      return (long) FETCH_CHUNK.invokeExact(result);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** A C string's text, which is empty for a null pointer. */
  static String string(long pointer) {
    return pointer == 0 ? "" : MEMORY.getString(pointer);
  }

  /** Calls a function that takes an object and a string, and copies the string. */
  static void passText(CApi function, long object, String text) {
    try (Arena arena = Arena.ofConfined()) {
      function.call(object, arena.allocateFrom(text).address());
    }
  }

  static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
  }

  private static SymbolLookup load() {
    String file = System.getProperty(FILE_PROPERTY);
    if (file != null) {
      return SymbolLookup.libraryLookup(Path.of(file), Arena.global());
    }
    try {
      // The driver unpacks and loads the library when this class is first used.
      Class.forName("org.duckdb.DuckDBNative");
    } catch (ClassNotFoundException missing) {
      throw new LinkageError("DuckDB's driver is missing", missing);
    }
    return SymbolLookup.loaderLookup();
  }
}

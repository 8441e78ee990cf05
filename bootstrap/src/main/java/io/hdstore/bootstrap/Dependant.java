package io.hdstore.bootstrap;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.springframework.util.FileSystemUtils;

/**
 * Runs a command on a temporary folder for the process that started this one. When that has gone,
 * even by SIGKILL, the pipe from it closes, and this one removes the folder and ends too.
 */
public final class Dependant {
  private Dependant() {}

  /**
   * @param args the folder, which all of a cluster's processes share, and then the command
   */
  public static void main(String[] args) {
    Thread.ofPlatform().daemon().name("parent-watch").start(() -> outlive(Path.of(args[0])));
    Main.main(Arrays.copyOfRange(args, 1, args.length));
  }

  private static void outlive(Path folder) {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException broken) {
      // That too means that the parent has gone.
    }
    // Each process tries, since the others may still add files until they halt.
    for (int attempt = 0; attempt < 3 && Files.exists(folder); attempt++) {
      FileSystemUtils.deleteRecursively(folder.toFile());
    }
    Runtime.getRuntime().halt(1);
  }
}

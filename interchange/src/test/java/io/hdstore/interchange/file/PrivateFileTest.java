package io.hdstore.interchange.file;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFileTest {
  @Test
  void aFailureGivesItsCauseInWords(@TempDir Path folder) throws IOException {
    Path underAFile = Files.createFile(folder.resolve("taken")).resolve("hdstore.policies");

    assertThatThrownBy(() -> new PrivateFile(underAFile).exclusively(() -> {}))
        .hasMessage("Cannot change " + underAFile + ": a file has that name");
    assertThatThrownBy(new PrivateFile(folder)::read)
        .hasMessageStartingWith("Cannot read " + folder + ": ")
        .hasMessageNotContaining("Exception");
  }
}

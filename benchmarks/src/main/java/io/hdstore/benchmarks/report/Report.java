package io.hdstore.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Prints each section as it is finished and adds it to {@code results.md}. */
public final class Report {
  private final Path folder;
  private final Path markdown;

  public Report(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.markdown = Files.writeString(folder.resolve("results.md"), "");
  }

  public void paragraph(String text) throws IOException {
    System.out.println(text.strip() + "\n");
    Files.writeString(markdown, text.strip() + "\n\n", StandardOpenOption.APPEND);
  }

  public void section(String title, String introduction, Table table) throws IOException {
    paragraph("### " + title + "\n\n" + introduction + "\n\n" + table);
  }

  public void chart(String name, QueryTimes times) throws IOException {
    Files.writeString(folder.resolve(name + ".svg"), new Chart(times).svg());
  }
}

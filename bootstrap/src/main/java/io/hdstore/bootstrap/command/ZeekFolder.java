package io.hdstore.bootstrap.command;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Refusal;
import io.hdstore.interchange.answer.TerminalText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Leaves out the logs that Zeek writes beside conn.log, such as dns.log, which hold no flows. */
final class ZeekFolder {
  private static final Pattern CONNECTIONS = Pattern.compile("conn[._](.*\\.)?log(\\..*)?");
  private static final Pattern PROSE = Pattern.compile("(stdout|stderr|conn-summary)\\..*");

  /** A table's head up to its columns, or a first object. Only loaded_scripts.log has no time. */
  private static final Pattern LOG =
      Pattern.compile("#separator .*\n(#.*\n)*?#fields.*\n|\\{(.*\"ts\"|\"name\"):.*\n");

  private final boolean mayBeFlows;
  private final Streams streams;
  private final Set<Path> others = new HashSet<>();
  private boolean isZeeks;

  ZeekFolder(LoadOrder order, Streams streams) {
    this.isZeeks = order.format() == FileFormat.ZEEK;
    this.mayBeFlows =
        order.format() == null
            && order.schema() == null
            && order.timeField() == null
            && !order.isLookup();
    this.streams = streams;
  }

  /** The files to load. One that the user named is always among them. */
  List<Inputs.Input> wanted(List<Inputs.Input> files) {
    List<Path> listed =
        files.stream()
            .filter(file -> file.kind() == Inputs.Kind.LISTED)
            .map(Inputs.Input::path)
            .toList();
    isZeeks = isZeeks || (mayBeFlows && listed.stream().anyMatch(path -> is(CONNECTIONS, path)));
    if (!isZeeks) {
      return files;
    }
    List<Path> found =
        listed.stream().filter(path -> !others.contains(path) && isOtherLog(path)).toList();
    if (others.isEmpty() && !found.isEmpty()) {
      streams.notice(
          "Zeek's logs that hold no flows, such as %s, are left out"
              .formatted(TerminalText.escape(found.getFirst().toString())));
    }
    others.addAll(found);
    return files.stream()
        .filter(file -> file.kind() != Inputs.Kind.LISTED || !others.contains(file.path()))
        .toList();
  }

  private static boolean isOtherLog(Path file) {
    if (is(CONNECTIONS, file) || !Files.isRegularFile(file)) {
      return false;
    }
    try {
      String head = new LocalFileReader().head(file);
      return is(PROSE, file) || (LOG.matcher(head).lookingAt() && !head.contains("orig_ip_bytes"));
    } catch (IOException | Refusal unreadable) {
      // Its load reports that.
      return false;
    }
  }

  private static boolean is(Pattern name, Path file) {
    return name.matcher(String.valueOf(file.getFileName())).matches();
  }
}

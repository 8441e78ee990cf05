package io.hdstore.benchmarks.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** nfdump's collector, with the largest socket buffer that the system allows. */
public final class Nfcapd implements FlowCollector {
  public static final String NAME = "nfdump";
  private static final Pattern FLOWS = Pattern.compile("(?m)^Flows: (\\d+)");

  private final Path folder;
  private final int port = ServerProcess.freePorts(1).getFirst();
  private final ServerProcess process;

  /** Starts on an empty folder. */
  public Nfcapd(Path folder, String... options) throws IOException, InterruptedException {
    this.folder = folder;
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    ProcessBuilder command =
        new ProcessBuilder(
            "nfcapd",
            "-w",
            folder.toString(),
            "-b",
            ServerProcess.LOOPBACK,
            "-p",
            "" + port,
            "-B",
            "" + (64 << 20));
    command.command().addAll(List.of(options));
    process =
        new ServerProcess(
            command, folder.resolveSibling("nfcapd.log"), () -> FlowSender.queuedBytes(port));
  }

  /** Runs nfdump on a folder's files, and returns what it prints. */
  public static String nfdump(Path folder, List<String> arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder("nfdump", "-R", folder.toString(), "-q", "-N");
    command.command().addAll(arguments);
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed:\n" + output);
    }
    return output;
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public Duration cpu() {
    return process.cpu();
  }

  @Override
  public long storedFlows() throws IOException, InterruptedException {
    close();
    Matcher flows = FLOWS.matcher(nfdump(folder, List.of("-I")));
    return flows.find() ? Long.parseLong(flows.group(1)) : 0;
  }

  @Override
  public void close() {
    process.close();
  }
}

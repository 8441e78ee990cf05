package io.hdstore.benchmarks.workload;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Writes one process's trace as DFTracer does today. It reads its samples' files one after another.
 * A few names make most events, and each name's durations have a long tail.
 */
final class TracedProcess {
  private static final long START = 1_788_660_000_000_000L;
  private static final int FILES = 20_000;
  private static final int EVENTS_PER_FILE = 60;
  private static final List<String> CALLS =
      List.of(
          ("read lseek64 pread __fxstat64 write __xstat64 fcntl mmap access pwrite fsync opendir"
                  + " readlink ftruncate mkdir unlink")
              .split(" "));
  private static final List<String> REGIONS =
      List.of(
          ("reader:NPZReader.get_sample reader:NPZReader.read_index"
               + " data_loader:TorchDataset.__getitem__ reader:FormatReader.preprocess"
               + " storage:FileStorage.get_uri reader:NPZReader.open reader:NPZReader.close"
               + " data_loader:TorchDataLoader.next compute:forward compute:backward"
               + " comm:all_reduce device:transfer compute:step comm:barrier checkpoint:get_tensor"
               + " checkpoint:save_state storage:FileStorage.walk_node"
               + " config:ConfigArguments.reconfigure checkpoint:capture comm:broadcast")
              .split(" "));

  private final Writer out;
  private final SplittableRandom random;
  private final int rank;
  private final StringBuilder line = new StringBuilder();
  private final String[] fileHashes = new String[FILES];
  private final String process;
  private final String hostHash;
  private long now = START;
  private long id;

  TracedProcess(Writer out, long seed, int rank) {
    this.out = out;
    this.random = new SplittableRandom(1000L * seed + rank);
    this.rank = rank;
    this.process = ",\"pid\":%1$d,\"tid\":%1$d".formatted(1_028_567 + rank);
    this.hostHash = hash(host());
  }

  void run(long events) throws IOException {
    define("HH", host());
    String command = define("SH", "python;train.py;--epochs;100");
    begin("start", "dftracer", 1, 0).text("cmd_hash", command).number("ppid", 1_028_565).end();
    for (long step = 0; id < events - 1; step++) {
      readFile(step, Math.min(events - 1, id + 2 + random.nextInt(2 * EVENTS_PER_FILE)));
    }
    begin("end", "dftracer", 1, 0).number("num_events", events).end();
  }

  private void readFile(long step, long lastId) throws IOException {
    int sample = random.nextInt(FILES);
    if (fileHashes[sample] == null) {
      fileHashes[sample] =
          define(
              "FH", "/p/lustre3/project/unet3d/data/train/img_%05d_of_20000.npz".formatted(sample));
    }
    String file = fileHashes[sample];
    int descriptor = 20 + random.nextInt(8);
    long offset = 0;
    call("open64", file).number("flags", 524_288).number("ret", descriptor).end();
    while (id < lastId - 1) {
      if (random.nextInt(4) == 0) {
        region(step, sample);
        continue;
      }
      String name = skewed(CALLS);
      call(name, file).number("fd", descriptor);
      if (name.endsWith("read") || name.endsWith("write")) {
        long count = 4096L << random.nextInt(11);
        number("count", count).number("offset", offset).number("ret", count);
        offset += count;
      } else {
        number("ret", 0);
      }
      end();
    }
    if (id < lastId) {
      call("close", file).number("fd", descriptor).number("ret", 0).end();
    }
  }

  private void region(long step, int sample) throws IOException {
    String[] parts = skewed(REGIONS).split(":", 2);
    begin(parts[1], parts[0], 6, duration(parts[1]))
        .text("epoch", Long.toString(1 + step / 2500))
        .text("step", Long.toString(step % 2500))
        .text("image_idx", Integer.toString(sample))
        .end();
  }

  private TracedProcess call(String name, String file) {
    return begin(name, "POSIX", 3, duration(name)).text("fhash", file);
  }

  /** The first name is the likeliest, by about Zipf's law. */
  private String skewed(List<String> names) {
    return names.get((int) Math.pow(names.size() + 1, Math.pow(random.nextDouble(), 1.5)) - 1);
  }

  private long duration(String name) {
    return Math.round(
        Math.exp(2 + Math.floorMod(name.hashCode(), 5) + 1.3 * random.nextGaussian()));
  }

  private TracedProcess begin(String name, String category, int type, long duration) {
    line.append("{\"id\":").append(++id).append(",\"name\":\"").append(name).append('"');
    text("cat", category).number("type", type).line.append(process);
    number("ts", now).number("dur", duration).number("ph", 1);
    now += duration + random.nextInt(1000);
    line.append(",\"args\":{\"hhash\":\"").append(hostHash).append('"');
    return number("p_idx", id - id % 64).number("level", 3 + random.nextInt(3));
  }

  private String define(String table, String text) throws IOException {
    String hash = hash(text);
    line.append("{\"name\":\"").append(table).append("\",\"cat\":\"dftracer\",\"type\":1");
    line.append(process).append(",\"ph\":4,\"args\":{\"hhash\":\"").append(hostHash).append('"');
    text("name", text).text("value", hash).end();
    return hash;
  }

  private TracedProcess number(String key, long value) {
    line.append(",\"").append(key).append("\":").append(value);
    return this;
  }

  private TracedProcess text(String key, String value) {
    line.append(",\"").append(key).append("\":\"").append(value).append('"');
    return this;
  }

  private void end() throws IOException {
    out.append(line.append("}}\n"));
    line.setLength(0);
  }

  private String host() {
    return "node" + (171 + rank / 4);
  }

  private static String hash(String text) {
    return HexFormat.of()
        .toHexDigits(
            UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .getLeastSignificantBits());
  }
}

package io.hdstore.adapters.collector.exporter;

import io.hdstore.adapters.collector.netflow.Definition;
import io.hdstore.adapters.collector.netflow.Rates;
import io.hdstore.adapters.collector.netflow.Stream;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.value.Value;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps templates and sampling rates over a restart. It is gzipped for the checksum, and is not
 * synced: if it is lost, exporters send all of it again.
 *
 * <pre>
 * version (4), count of exporters (4)
 *   address (16), count of streams (4)
 *     port (4), format (text), domain (8), boot time (8), had flows (1)
 *     count of templates (4): ID (4), options (1), count of fields (4): element (4), length (4)
 *     count of rates (4): scope (text), ID (8), rate (8)
 * </pre>
 */
public final class StateFile {
  private static final int VERSION = 2;
  private static final System.Logger LOG = System.getLogger(StateFile.class.getName());

  private final Path file;
  private final Exporters exporters;
  private @Nullable Map<Value.Address, List<Stream.Saved>> pending;

  public StateFile(Path file, Exporters exporters) {
    this.file = file;
    this.exporters = exporters;
  }

  public void restore() {
    if (!Files.exists(file)) {
      return;
    }
    try (var unpacked = new GZIPInputStream(Files.newInputStream(file))) {
      var in = new DataInputStream(new ByteArrayInputStream(unpacked.readAllBytes()));
      for (int left = in.readInt() == VERSION ? in.readInt() : 0; left > 0; left--) {
        Value.Address address = new Value.Address(in.readLong(), in.readLong());
        List<Stream.Saved> streams = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
          streams.add(readStream(in));
        }
        exporters.restore(address, streams);
      }
    } catch (IOException | IllegalArgumentException failure) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Cannot read {0}, so flows wait for their templates: {1}",
          file,
          failure.toString());
    }
  }

  /** Writes the file if anything changed, or if the last attempt failed. */
  public void save() throws IOException {
    Map<Value.Address, List<Stream.Saved>> news = exporters.takeUnsaved();
    pending = news == null ? pending : news;
    if (pending == null) {
      return;
    }
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    try (OutputStream bytes = Files.newOutputStream(draft);
        var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      out.writeInt(VERSION);
      out.writeInt(pending.size());
      for (Map.Entry<Value.Address, List<Stream.Saved>> exporter : pending.entrySet()) {
        out.writeLong(exporter.getKey().high());
        out.writeLong(exporter.getKey().low());
        out.writeInt(exporter.getValue().size());
        for (Stream.Saved stream : exporter.getValue()) {
          write(stream, out);
        }
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    pending = null;
  }

  private static void write(Stream.Saved stream, DataOutputStream out) throws IOException {
    out.writeInt(stream.key().port());
    out.writeUTF(stream.key().format().name());
    out.writeLong(stream.key().domain());
    out.writeLong(stream.bootMs());
    out.writeBoolean(stream.hasFlows());
    out.writeInt(stream.templates().size());
    for (Map.Entry<Integer, Definition> template : stream.templates().entrySet()) {
      out.writeInt(template.getKey());
      out.writeBoolean(template.getValue().options());
      out.writeInt(template.getValue().entries().size());
      for (Definition.Entry entry : template.getValue().entries()) {
        out.writeInt(entry.element());
        out.writeInt(entry.length());
      }
    }
    out.writeInt(stream.rates().size());
    for (Map.Entry<Rates.Key, Long> rate : stream.rates().entrySet()) {
      out.writeUTF(rate.getKey().scope().name());
      out.writeLong(rate.getKey().id());
      out.writeLong(rate.getValue());
    }
  }

  private static Stream.Saved readStream(DataInputStream in) throws IOException {
    var key = new Stream.Key(in.readInt(), FlowField.Format.valueOf(in.readUTF()), in.readLong());
    var stream =
        new Stream.Saved(
            key, in.readLong(), in.readBoolean(), new LinkedHashMap<>(), new LinkedHashMap<>());
    for (int templates = in.readInt(); templates > 0; templates--) {
      int id = in.readInt();
      Definition definition = new Definition(in.readBoolean(), new ArrayList<>());
      for (int entries = in.readInt(); entries > 0; entries--) {
        definition.entries().add(new Definition.Entry(in.readInt(), in.readInt()));
      }
      stream.templates().put(id, definition);
    }
    for (int rates = in.readInt(); rates > 0; rates--) {
      stream
          .rates()
          .put(new Rates.Key(Rates.Scope.valueOf(in.readUTF()), in.readLong()), in.readLong());
    }
    return stream;
  }
}

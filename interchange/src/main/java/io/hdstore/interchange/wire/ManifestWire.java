package io.hdstore.interchange.wire;

import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;

/** Manifests and the filter node's verdicts as bytes. No verdict takes no bytes. */
public final class ManifestWire {
  private ManifestWire() {}

  public static byte[] write(Manifest manifest) {
    WireWriter out = new WireWriter();
    out.values(manifest.found());
    out.values(manifest.missing());
    write(manifest.verdict(), out);
    out.list(manifest.timedOut(), out::text);
    return out.toBytes();
  }

  public static Manifest read(Schema dataset, byte[] bytes) {
    Kind kind = dataset.batchField().kind();
    return WireReader.read(
        bytes,
        in ->
            new Manifest(
                dataset, in.values(kind), in.values(kind), verdict(in, kind), in.list(in::text)));
  }

  public static byte[] write(FilterVerdict verdict) {
    if (verdict.equals(FilterVerdict.NONE)) {
      return new byte[0];
    }
    WireWriter out = new WireWriter();
    write(verdict, out);
    return out.toBytes();
  }

  public static FilterVerdict readVerdict(Schema dataset, byte[] bytes) {
    return bytes.length == 0
        ? FilterVerdict.NONE
        : WireReader.read(bytes, in -> verdict(in, dataset.batchField().kind()));
  }

  private static void write(FilterVerdict verdict, WireWriter out) {
    out.tag(verdict.mode());
    out.list(
        verdict.exclusions(),
        exclusion -> {
          out.text(exclusion.node());
          out.range(exclusion.batches());
          out.number(exclusion.version());
        });
  }

  private static FilterVerdict verdict(WireReader in, Kind kind) {
    return new FilterVerdict(
        in.tag(FilterVerdict.Mode.values()),
        in.list(() -> new FilterVerdict.Exclusion(in.text(), in.range(kind), in.number())));
  }
}

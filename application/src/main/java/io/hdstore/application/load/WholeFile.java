package io.hdstore.application.load;

import io.hdstore.application.gather.Caller;
import io.hdstore.application.lookup.Replacement;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes all of a file's records: under the caller's key, with none, or as a lookup table. */
final class WholeFile implements Destination {
  private final Proxy proxy;
  private final Caller caller;
  private final Identity identity;
  private final FileReader files;
  private final Loader.Request request;
  private final String version;

  WholeFile(
      Proxy proxy, Caller caller, Identity identity, FileReader files, Loader.Request request) {
    this.proxy = proxy;
    this.caller = caller;
    this.identity = identity;
    this.files = files;
    this.request = request;
    this.version = files.version(request.file());
  }

  @Override
  public Source open(@Nullable FileFormat format) {
    return files.open(request.file(), request.name(), format);
  }

  @Override
  public Write begin(Schema dataset, Function<Rows, long[]> hashes) {
    return begin(dataset);
  }

  Write begin(Schema dataset) {
    if (dataset.isLookup()) {
      return new Replacement(proxy, caller, identity, dataset);
    }
    String id =
        request.repeat() instanceof Loader.Repeat.ByKey(String key)
            ? Write.KEY_ID_PREFIX + key
            : null;
    return proxy.beginWrite(identity, dataset, id);
  }

  @Override
  public Loader.Outcome commit(Write write, Read read) {
    requireUnchanged();
    return read.outcome(write.commit());
  }

  void requireUnchanged() {
    if (!files.version(request.file()).equals(version)) {
      throw Refusal.changedWhileRead();
    }
  }
}

package io.hdstore.bootstrap.command;

import io.hdstore.adapters.web.api.ApiClient;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.write.Position;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.answer.Answer;
import io.hdstore.interchange.answer.AnswerFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** What a command works on: a data folder that it has opened, or a service. */
sealed interface Target extends AutoCloseable {
  void query(String script, AnswerFormat format, Consumer<String> notices, OutputStream out)
      throws IOException;

  default void query(String script, AnswerFormat format, Streams streams) throws IOException {
    query(script, format, streams::notice, streams.out());
  }

  Loader.Outcome load(Loader.Request request, Loader.Progress progress);

  List<Schema> datasets();

  List<Position> positions(String datasetId, String prefix);

  default Schema dataset(String id) {
    return Schema.find(datasets(), id).orElseThrow(() -> Schema.unknown(id));
  }

  ChangeReport change(DatasetChange change);

  @Override
  default void close() {}

  record Folder(Core core, QueryLifecycle lifecycle) implements Target {
    @Override
    public void query(
        String script, AnswerFormat format, Consumer<String> notices, OutputStream out)
        throws IOException {
      try (Answer answer = Answer.to(script, core.sql(), Identity.LOCAL, lifecycle.child())) {
        answer.notices().forEach(notices);
        answer.write(format, out);
      }
    }

    @Override
    public Loader.Outcome load(Loader.Request request, Loader.Progress progress) {
      return core.loader().load(Identity.LOCAL, request, progress);
    }

    @Override
    public List<Position> positions(String datasetId, String prefix) {
      return core.proxy().positions(Identity.LOCAL, datasetId, prefix);
    }

    @Override
    public List<Schema> datasets() {
      return core.proxy().datasets(Identity.LOCAL);
    }

    @Override
    public ChangeReport change(DatasetChange change) {
      return core.proxy().change(Identity.LOCAL, change).requireFound(change.datasetId());
    }

    @Override
    public void close() {
      core.close();
    }
  }

  /**
   * @param asOwner whether the client holds the token from the data folder
   */
  record Remote(ApiClient client, boolean asOwner) implements Target {
    @Override
    public void query(
        String script, AnswerFormat format, Consumer<String> notices, OutputStream out)
        throws IOException {
      client.query(script, format, notices, out);
    }

    @Override
    public Loader.Outcome load(Loader.Request request, Loader.Progress progress) {
      return asOwner ? client.loadInPlace(request, progress) : client.upload(request, progress);
    }

    @Override
    public List<Position> positions(String datasetId, String prefix) {
      return client.positions(datasetId, prefix);
    }

    @Override
    public List<Schema> datasets() {
      return client.datasets();
    }

    @Override
    public ChangeReport change(DatasetChange change) {
      return client.change(change);
    }
  }
}

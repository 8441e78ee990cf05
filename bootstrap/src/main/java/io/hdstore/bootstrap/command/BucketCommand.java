package io.hdstore.bootstrap.command;

import io.hdstore.adapters.storage.backup.Takeover;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;

/** {@code hdstore rebuild} and {@code take-over}, which give a prefix in a bucket a new owner. */
final class BucketCommand extends HdCommand {
  private final Action action;

  enum Action {
    REBUILD("rebuild", "Makes a new data folder from the bucket, and shuts the old one out"),
    TAKE_OVER(
        "take-over", "Gives the bucket to a copy of its data folder, and shuts the old one out");

    private final String word;
    private final String description;

    Action(String word, String description) {
      this.word = word;
      this.description = description;
    }
  }

  BucketCommand(Environment environment, Action action) {
    super(
        environment,
        action.word,
        "",
        action.description,
        "HD_S3_URL=s3://flows/node-1 hdstore " + action.word + " --data /var/lib/hdstore",
        Targets.DATA);
    this.action = action;
  }

  @Override
  void run(Invocation invocation) throws IOException {
    Path data = targets.folder(invocation);
    BucketOptions bucket = settings.bucket().require();
    String url = bucket.store().url();
    if (action == Action.TAKE_OVER) {
      Takeover.byCopy(data, bucket, stop::check, streams::notice);
      streams.result("%s now owns %s".formatted(data, url));
      return;
    }
    Takeover.Rebuilt rebuilt = Takeover.rebuild(data, bucket, stop::check, streams::notice);
    streams.result(
        "Rebuilt %s from %s as it was at %s: %s, of which %s was downloaded"
            .formatted(
                data,
                url,
                rebuilt.time().truncatedTo(ChronoUnit.SECONDS),
                Amounts.size(rebuilt.bytes()),
                Amounts.size(rebuilt.fetchedBytes())));
  }
}

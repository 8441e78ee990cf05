package io.hdstore.adapters.storage.bucket;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;

/** The prefix belongs to another folder, so this one must change nothing in it. */
public final class NotOwner extends HdException {
  private static final long serialVersionUID = 1;

  private NotOwner(String message) {
    super(ErrorCode.STORAGE_FAILED, message);
  }

  static NotOwner taken(String url) {
    return new NotOwner(
        url
            + " belongs to another data folder. Give this one a prefix of its own, or, if the other"
            + " is lost, run hdstore rebuild on a new folder");
  }

  static NotOwner running(String url) {
    return new NotOwner(
        "Cannot take %s: its owner is running, and may have writes to upload. Stop that one first"
            .formatted(url));
  }

  static NotOwner superseded(Path folder, String url) {
    return new NotOwner(
        "%s no longer owns %s: another folder has written there since. Use that folder"
            .formatted(folder, url));
  }

  static NotOwner copied(Path folder, String url) {
    return new NotOwner(
        "%s is a copy of the folder that owns %s. If it replaces that one, run hdstore take-over"
            .formatted(folder, url));
  }
}

package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.server.Bodies;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small texts that commands take: statements and schemas. */
final class Documents {
  private Documents() {}

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    } catch (IOException e) {
      throw unreadable(file.toString(), Files.exists(file) ? "no permission" : "no such file");
    }
  }

  static String read(InputStream in, String name) {
    try {
      byte[] bytes = in.readNBytes(Bodies.MAX_DOCUMENT + 1);
      if (bytes.length > Bodies.MAX_DOCUMENT) {
        throw unreadable(name, "it is larger than " + (Bodies.MAX_DOCUMENT >> 20) + " MiB");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.indexOf(0xfeff) == 0 ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw unreadable(name, "it is not text in UTF-8");
    } catch (IOException e) {
      throw unreadable(name, String.valueOf(e.getMessage()));
    }
  }

  private static HdException unreadable(String name, String reason) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot read " + name + ": " + reason);
  }
}

package io.hdstore.adapters.web.graphql.generic;

import io.hdstore.domain.error.HdException;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Where a page begins.
 *
 * @param request a checksum of the statement that it belongs to
 * @param now the Unix second of the first page, so that a window of the last hour stays put
 * @param keys values of the first sort keys, as text. The page holds no item that sorts before them
 * @param skip how many items from there on have been given already
 */
record Cursor(int request, long now, List<@Nullable String> keys, long skip) {
  static Cursor read(String text) {
    try {
      Cursor cursor =
          JsonMapper.shared().readValue(Base64.getUrlDecoder().decode(text), Cursor.class);
      if (cursor != null
          && cursor.keys != null
          && cursor.skip >= 0
          && cursor.now >= 0
          && Math.max(cursor.skip, cursor.now) < 1L << 40) {
        return cursor;
      }
    } catch (IllegalArgumentException | JacksonException unreadable) {
      // It is refused below.
    }
    throw foreign();
  }

  static HdException foreign() {
    return HdException.invalid(
        "\"after\" is not the next of a page with the same window, filter, order and fields");
  }

  String text() {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(JsonMapper.shared().writeValueAsBytes(this));
  }

  /**
   * The cursor after a page that began at this one.
   *
   * @param keysOf the sort keys of an item of the page
   */
  Cursor after(int items, IntFunction<List<@Nullable String>> keysOf) {
    List<@Nullable String> last = keysOf.apply(items - 1);
    int ties = 1;
    while (ties < items && startsWith(keysOf.apply(items - 1 - ties), last)) {
      ties++;
    }
    // When all of the page ties, earlier pages may hold more such items, and only this cursor
    // knows.
    return ties == items && startsWith(keys, last)
        ? new Cursor(request, now, keys, skip + items)
        : new Cursor(request, now, last, ties);
  }

  private static boolean startsWith(List<@Nullable String> keys, List<@Nullable String> start) {
    return keys.size() >= start.size() && keys.subList(0, start.size()).equals(start);
  }
}

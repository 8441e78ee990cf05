package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Frames;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A file or a folder: how it looks now, what is durable, and the changes between the two. */
final class Inode {
  /** A write within durable bytes is whole or absent if it fits a sector. Others tear anywhere. */
  private static final int SECTOR = 512;

  private static final int APPENDED_PIECE = 61;

  private final boolean isFolder;
  private byte[] bytes = new byte[0];
  private byte[] durableBytes = bytes;
  private final List<Edit> edits = new ArrayList<>();
  private final Map<String, Inode> names = new LinkedHashMap<>();
  private final Map<String, Inode> durableNames = new LinkedHashMap<>();
  private final List<Link> links = new ArrayList<>();

  /** A write, or without content a truncation. */
  private static final class Edit {
    final int position;
    final byte[] content;

    Edit(int position, byte[] content) {
      this.position = position;
      this.content = content;
    }

    byte[] applyTo(byte[] old) {
      if (content == null) {
        return Arrays.copyOf(old, position);
      }
      byte[] next = Arrays.copyOf(old, Math.max(old.length, position + content.length));
      System.arraycopy(content, 0, next, position, content.length);
      return next;
    }
  }

  /** A rename, or with one of the names null a creation or a deletion. */
  private record Link(String from, String to, Inode inode) {
    void applyTo(Map<String, Inode> names) {
      names.remove(from, inode);
      if (to != null) {
        names.put(to, inode);
      }
    }
  }

  Inode(boolean isFolder) {
    this.isFolder = isFolder;
  }

  Inode child(String name) {
    return names.get(name);
  }

  long size() {
    return bytes.length + names.values().stream().mapToLong(Inode::size).sum();
  }

  void edit(long position, byte[] content) {
    edits.add(new Edit((int) position, content));
    bytes = edits.getLast().applyTo(bytes);
  }

  void link(String from, String to, Inode inode) {
    links.add(new Link(from, to, inode));
    links.getLast().applyTo(names);
  }

  void sync() {
    edits.forEach(edit -> durableBytes = edit.applyTo(durableBytes));
    links.forEach(link -> link.applyTo(durableNames));
    edits.clear();
    links.clear();
  }

  /** As on Linux, the writes can still be read, but no later sync makes them durable. */
  void failSync() {
    edits.removeIf(edit -> edit.content != null);
  }

  /** A copy of the tree, as the next process finds it. */
  Inode after(Crash crash, Random random) {
    if (crash == Crash.KILLED) {
      return copy(new IdentityHashMap<>());
    }
    Inode left = new Inode(isFolder);
    left.durableBytes = durableBytes;
    if (crash == Crash.TORN) {
      edits.forEach(edit -> left.durableBytes = tear(edit, left.durableBytes, random));
    }
    Map<String, Inode> kept = new LinkedHashMap<>(durableNames);
    for (Link link : links) {
      if (crash == Crash.NAMES_KEPT || (crash == Crash.TORN && random.nextBoolean())) {
        link.applyTo(kept);
      }
    }
    kept.forEach((name, inode) -> left.names.put(name, inode.after(crash, random)));
    left.durableNames.putAll(left.names);
    left.bytes = left.durableBytes;
    return left;
  }

  void writeTo(Path path) throws IOException {
    if (!isFolder) {
      Files.write(path, bytes);
      return;
    }
    Files.createDirectory(path);
    for (Map.Entry<String, Inode> entry : names.entrySet()) {
      entry.getValue().writeTo(path.resolve(entry.getKey()));
    }
  }

  /** Equal for trees that look the same and have as many changes to sync. */
  long digest() {
    long digest = Frames.checksum(MemorySegment.ofArray(bytes));
    digest = 31 * (31 * digest + bytes.length) + edits.size() + links.size();
    for (Map.Entry<String, Inode> entry : new TreeMap<>(names).entrySet()) {
      digest = 1_000_003 * (31 * digest + entry.getKey().hashCode()) + entry.getValue().digest();
    }
    return digest;
  }

  private byte[] tear(Edit edit, byte[] old, Random random) {
    if (edit.content == null) {
      return random.nextBoolean() ? edit.applyTo(old) : old;
    }
    boolean appends = edit.position >= durableBytes.length;
    int size = appends ? Math.max(APPENDED_PIECE, edit.content.length / 8) : SECTOR;
    byte[] torn = old;
    for (int at = 0; at < edit.content.length; at += size) {
      byte[] piece = Arrays.copyOfRange(edit.content, at, Math.min(at + size, edit.content.length));
      int fate = random.nextInt(6);
      if (fate == 0 && appends) {
        random.nextBytes(piece);
      }
      torn = fate == 1 ? torn : new Edit(edit.position + at, piece).applyTo(torn);
    }
    return torn;
  }

  private Inode copy(IdentityHashMap<Inode, Inode> copies) {
    Inode copy = copies.get(this);
    if (copy != null) {
      return copy;
    }
    Inode made = new Inode(isFolder);
    copies.put(this, made);
    made.bytes = bytes;
    made.durableBytes = durableBytes;
    made.edits.addAll(edits);
    names.forEach((name, inode) -> made.names.put(name, inode.copy(copies)));
    durableNames.forEach((name, inode) -> made.durableNames.put(name, inode.copy(copies)));
    links.forEach(link -> made.links.add(new Link(link.from, link.to, link.inode.copy(copies))));
    return made;
  }
}

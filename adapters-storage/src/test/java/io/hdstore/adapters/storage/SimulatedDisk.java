package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Device;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.file.OpenFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A real folder in which every change is a step that a test hears of first, and can fail. Beside
 * the real files it keeps what a crash would leave of them, so it needs no real sync.
 */
final class SimulatedDisk extends BareFileSystem implements Device {
  /** How a step goes. */
  enum Fate {
    DONE,
    /** A write fails halfway. */
    IO_ERROR,
    DISK_FULL,
    /** A change of a name is made, and reported as failed. POSIX allows that after an I/O error. */
    DONE_WITH_ERROR,
    /** A sync does nothing, as if it had been taken out of the program. */
    SKIPPED
  }

  /** Hears of each step as "rename data/hdstore.catalog", "sync data/log" and so on. */
  volatile Function<String, Fate> fates = _ -> Fate.DONE;

  private final Thread driver = Thread.currentThread();
  private final WrappingProvider provider = new Provider();
  private final Path folder;
  private final Inode root;
  private long capacity = Long.MAX_VALUE;

  /** Creates the folder, with these files. */
  SimulatedDisk(Path folder, Inode root) {
    this.folder = folder;
    this.root = root;
    Disk.attempt("fill", folder, () -> root.writeTo(folder));
  }

  Path path(String name) {
    return provider.wrap(folder.resolve(name));
  }

  synchronized Inode after(Crash crash, Random random) {
    return root.after(crash, random);
  }

  synchronized long free() {
    return capacity - root.size();
  }

  /** Another program takes all the room that is left. */
  synchronized void fill() {
    capacity = root.size();
  }

  /** Other threads take their steps as late as they can, which fixes the order. */
  Fate announce(String step) {
    while (!Thread.currentThread().equals(driver) && driver.getState() == Thread.State.RUNNABLE) {
      LockSupport.parkNanos(100_000);
    }
    synchronized (this) {
      return fates.apply(step);
    }
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public OpenFile open(Path file, boolean emptied) throws IOException {
    boolean existed = Files.exists(file);
    if (!existed) {
      createFile(file);
    }
    OpenFile opened = new Opened(file);
    if (existed && emptied) {
      try {
        opened.truncate(0);
      } catch (IOException e) {
        opened.close();
        throw e;
      }
    }
    return opened;
  }

  @Override
  public void syncFolder(Path path) throws IOException {
    if (WrappingProvider.real(path).startsWith(folder)) {
      sync(
          path,
          Optional.ofNullable(inodeOf(path))
              .orElseThrow(() -> new NoSuchFileException(path.toString())));
    }
  }

  /** Removes the real files. */
  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(Disk::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void createFile(Path file) throws IOException {
    link(
        "create",
        null,
        file,
        new Inode(false),
        () -> Files.createFile(WrappingProvider.real(file)));
  }

  private void link(String action, Path from, Path to, Inode inode, Disk.Step real)
      throws IOException {
    Path path = to == null ? from : to;
    Fate fate = announce(action, path);
    check(fate == Fate.DONE_WITH_ERROR ? Fate.DONE : fate);
    synchronized (this) {
      real.run();
      inodeOf(path.getParent()).link(nameOf(from), nameOf(to), inode);
    }
    check(fate);
  }

  private void sync(Path path, Inode inode) throws IOException {
    Fate fate = announce("sync", path);
    synchronized (this) {
      if (fate == Fate.DONE) {
        inode.sync();
      } else if (fate != Fate.SKIPPED) {
        inode.failSync();
      }
    }
    check(fate);
  }

  private Fate announce(String action, Path path) {
    return announce(action + " " + folder.relativize(WrappingProvider.real(path)));
  }

  private static void check(Fate fate) throws IOException {
    if (fate != Fate.DONE && fate != Fate.SKIPPED) {
      throw new IOException(fate == Fate.DISK_FULL ? "No space left" : "Input/output error");
    }
  }

  private static String nameOf(Path path) {
    return path == null ? null : path.getFileName().toString();
  }

  /** Null for a file of the cache, which no crash needs to spare. */
  private synchronized Inode inodeOf(Path path) {
    return WrappingProvider.real(path).equals(folder)
        ? root
        : inodeOf(path.getParent()).child(nameOf(path));
  }

  private final class Opened implements OpenFile {
    private final Path path;
    private final Inode inode;
    private final OpenFile real;

    Opened(Path path) throws IOException {
      this.path = path;
      inode = inodeOf(path);
      real = OpenFile.of(WrappingProvider.real(path));
    }

    @Override
    public void write(long position, byte[] bytes, int offset, int length) throws IOException {
      Fate fate = announce("write", path);
      synchronized (SimulatedDisk.this) {
        long growth = position + length - inode.size();
        boolean fits = growth <= Math.max(0, free());
        int written = !fits ? 0 : fate == Fate.DONE ? length : growth > 0 ? length / 2 : 0;
        if (written > 0) {
          real.write(position, bytes, offset, written);
          inode.edit(position, Arrays.copyOfRange(bytes, offset, offset + written));
        }
        check(fits ? fate : Fate.DISK_FULL);
      }
    }

    @Override
    public void truncate(long length) throws IOException {
      check(announce("truncate", path));
      synchronized (SimulatedDisk.this) {
        real.truncate(length);
        inode.edit(length, null);
      }
    }

    @Override
    public void sync() throws IOException {
      SimulatedDisk.this.sync(path, inode);
    }

    @Override
    public void close() throws IOException {
      real.close();
    }
  }

  private final class Provider extends WrappingProvider {
    Provider() {
      super(SimulatedDisk.this);
    }

    /** A folder knows itself by its lock file, which must stay the same one through a crash. */
    @Override
    Path described(Path path) {
      return path.endsWith(FolderLock.NAME)
          ? Path.of(System.getProperty("java.home"), "release")
          : real(path);
    }

    @Override
    public FileChannel newFileChannel(
        Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
        throws IOException {
      if (options.contains(StandardOpenOption.CREATE) && Files.notExists(real(path))) {
        createFile(path);
      }
      return super.newFileChannel(path, options, attributes);
    }

    @Override
    public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
      link("create", null, path, new Inode(true), () -> super.createDirectory(path, attributes));
    }

    @Override
    public void delete(Path path) throws IOException {
      Inode inode = inodeOf(path);
      if (inode == null) {
        super.delete(path);
      } else {
        link("delete", path, null, inode, () -> super.delete(path));
      }
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
      link("rename", from, to, inodeOf(from), () -> super.move(from, to, options));
    }
  }
}

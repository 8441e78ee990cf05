package io.hdstore.application.sql;

import io.hdstore.application.proxy.Identity;

/** Where a door gets its sessions. */
public interface SqlService {
  /** Opening a session is cheap, so a door may open one for each request. */
  SqlSession openSession(Identity identity);
}

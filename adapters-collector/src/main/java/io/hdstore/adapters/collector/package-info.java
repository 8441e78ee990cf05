/** Receives flow datagrams over UDP, and writes their records through the proxy. */
@NullMarked
package io.hdstore.adapters.collector;

import org.jspecify.annotations.NullMarked;

/** NetFlow v5, NetFlow v9 (RFC 3954) and IPFIX (RFC 7011). */
@NullMarked
package io.hdstore.adapters.collector.netflow;

import org.jspecify.annotations.NullMarked;

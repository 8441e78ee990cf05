/** {@code QueryDispatchService}: the way to controllers and storage nodes in other processes. */
@NullMarked
package io.hdstore.adapters.proxy.grpc;

import org.jspecify.annotations.NullMarked;

/** The two ends of a dispatched query, which are the same over gRPC and over HTTP. */
@NullMarked
package io.hdstore.adapters.proxy.query;

import org.jspecify.annotations.NullMarked;

/** The messages that are generated from {@code dispatch.proto}. */
@NullMarked
package io.hdstore.adapters.proxy.v1;

import org.jspecify.annotations.NullMarked;

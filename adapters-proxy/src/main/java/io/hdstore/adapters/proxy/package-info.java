/** The control plane, which starts and ends queries. Records and writes travel by another way. */
@NullMarked
package io.hdstore.adapters.proxy;

import org.jspecify.annotations.NullMarked;

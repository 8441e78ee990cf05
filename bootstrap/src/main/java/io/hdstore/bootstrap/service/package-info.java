/** The running product: the core on a data folder, and the listeners in front of it. */
@NullMarked
package io.hdstore.bootstrap.service;

import org.jspecify.annotations.NullMarked;

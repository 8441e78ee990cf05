package io.hdstore.application.controller;

import io.hdstore.application.node.StorageNode;

/**
 * The port to a storage cluster, which answers as one node that holds all its data. A query whose
 * lifecycle ends is closed on every node, whether or not its caller is still there to do it.
 */
public interface Controller extends StorageNode {}

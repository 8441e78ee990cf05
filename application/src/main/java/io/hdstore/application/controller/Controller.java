package io.hdstore.application.controller;

import io.hdstore.application.node.StorageNode;

/**
 * The port to a storage cluster, which goes by the cluster's name and answers as one node that
 * holds all its data.
 */
public interface Controller extends StorageNode {}

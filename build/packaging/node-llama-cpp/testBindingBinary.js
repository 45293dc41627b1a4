// Takes the place of one file of node-llama-cpp in the packaged app. On Linux the library first loads its
// binary in a forked process, in case that crashes, and the `runAsNode` fuse forbids the fork. Lull needs no
// such trial: it loads the library only in a worker process, and reports a worker's crash.
export const testBindingBinary = async () => true;

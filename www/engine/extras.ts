// The bindings of the module that the first screens do not need. Only a worker instantiates it.
export * from '../../build/extras/extras.js';

package catalog

// UnindentedCloserAccepted is the first release whose YAML parser takes a closing bracket that is
// not indented below its key, whatever precedes it. Before, only a scalar may.
const UnindentedCloserAccepted = v21 + 302

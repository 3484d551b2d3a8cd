//! SysML v2 and KerML text to a typed tree.

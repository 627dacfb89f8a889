failure-threshold: style
# Debian and Ubuntu withdraw a package's old version with each security fix, so a pin would break the build.
ignored: [DL3008]

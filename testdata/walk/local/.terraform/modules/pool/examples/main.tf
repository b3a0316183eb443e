# not called

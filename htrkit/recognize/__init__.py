"""Reading lines and pages with a trained network, and gathering lines to train one."""

# glmnet for paths_peers.py. It stays running, and answers one line with the seconds of one fit.
# A line holds: folder, rows, family, l1_ratio, folds (0 for a plain path) and thresh.
suppressMessages(library(glmnet))
invisible(glmnet.control(fdev = 0, devmax = 1))  # never stop before the end of the grid
requests <- file("stdin", "r")
loaded <- ""
while (length(line <- readLines(requests, 1))) {
  request <- strsplit(line, "\t")[[1]]
  read <- function(name) {
    file <- file.path(request[1], name)
    readBin(file, "double", file.size(file) / 8)
  }
  if (request[1] != loaded) {
    X <- matrix(read("X"), as.integer(request[2]))
    y <- read("y")
    lams <- read("lams") / nrow(X)
    loaded <- request[1]
  }
  family <- request[3]
  l1_ratio <- as.numeric(request[4])
  folds <- as.integer(request[5])
  thresh <- as.numeric(request[6])
  # For squared loss glmnet scales y, which changes its L2 term. This gives it our objective.
  spread <- if (family == "gaussian") sqrt(mean((y - mean(y))^2)) else 1
  total <- l1_ratio + (1 - l1_ratio) * spread
  run <- function(method, ...) {
    method(X, y, family = family, alpha = l1_ratio / total, lambda = lams * total,
           thresh = thresh, maxit = 1e9, ...)
  }
  start <- Sys.time()
  fit <- suppressWarnings(
    if (folds) run(cv.glmnet, foldid = seq(0, nrow(X) - 1) %% folds + 1) else run(glmnet)
  )
  seconds <- as.numeric(Sys.time() - start, units = "secs")
  if (folds) fit <- fit$glmnet.fit
  writeBin(c(as.matrix(fit$beta)), file.path(request[1], "coefs"))
  cat(seconds, "\n")
  flush(stdout())
}

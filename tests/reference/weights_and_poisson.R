# Makes weights_and_poisson.json from glmnet alone. From the top of the repository:
#   Rscript tests/reference/weights_and_poisson.R > tests/reference/weights_and_poisson.json
suppressMessages(library(glmnet))
set.seed(1)
n <- 60
X <- round(matrix(rnorm(n * 6), n) %*% chol(0.6^abs(outer(1:6, 1:6, "-"))) %*% diag(1:6) + 3, 2)
signal <- drop(scale(X) %*% c(0.7, 0, -0.5, 0, 0, 0.3))
targets <- list(
  gaussian = round(10 + 4 * signal + rnorm(n), 2),
  binomial = rbinom(n, 1, plogis(2 * signal)),
  poisson = rpois(n, exp(1 + signal))
)
weights <- round(rexp(n) * 2, 2) * (seq_len(n) %% 15 != 0)
factors <- c(1, 0, 2, 1, 0.5, 1)
lambdas <- c(0.2, 0.05, 0.002)
folds <- seq_len(n) %% 3 + 1

numbers <- function(values) sprintf("[%s]", paste(sprintf("%.10g", values), collapse = ", "))
rows <- function(table) sprintf("[%s]", paste(apply(table, 1, numbers), collapse = ", "))
object <- function(..., gap = ", ") {
  fields <- c(...)
  sprintf("{%s}", paste0('"', names(fields), '": ', fields, collapse = gap))
}
lines <- function(items) sprintf("[\n  %s\n ]", paste(items, collapse = ",\n  "))

fits <- curves <- c()
for (family in names(targets)) {
  run <- function(method, ...) {
    method(X, targets[[family]], family = family, lambda = lambdas, thresh = 1e-20, maxit = 1e8, ...)
  }
  for (alpha in c(1, 0.4, 0)) for (weighted in c(FALSE, TRUE)) {
    fit <- if (weighted) {
      run(glmnet, alpha = alpha, weights = weights, penalty.factor = factors)
    } else {
      run(glmnet, alpha = alpha)
    }
    fits <- c(fits, object(
      family = dQuote(family, FALSE), alpha = alpha, weighted = tolower(weighted),
      coefs = rows(t(as.matrix(coef(fit))))
    ))
  }
  for (measure in c("deviance", "mae", if (family == "binomial") "auc")) {
    cv <- run(cv.glmnet, weights = weights, foldid = folds, type.measure = measure)
    curves <- c(curves, object(
      family = dQuote(family, FALSE), measure = dQuote(measure, FALSE),
      mean = numbers(cv$cvm), se = numbers(cv$cvsd)
    ))
  }
}
cat(object(
  glmnet = dQuote(packageVersion("glmnet"), FALSE), X = rows(X), y = object(sapply(targets, numbers)),
  weights = numbers(weights), factors = numbers(factors), lambdas = numbers(lambdas),
  folds = numbers(folds), fits = lines(fits), curves = lines(curves), gap = ",\n "
), "\n", sep = "")

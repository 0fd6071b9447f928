;;;; A small Continuo entry, written for this project. It lays each card to the
;;;; right of the rightmost one, and scores by flooding the regions.

(defvar *squares*)                      ; (x . y) to its colour's initial
(defvar *rightmost*)

(defun clear ()
  (setf *squares* (make-hash-table :test #'equal) *rightmost* nil))

(defun lay (card x y spin)
  "Puts a card on the table and returns its squares."
  (let ((edge (if spin (reverse (string card)) (string card))))
    (when (or (null *rightmost*) (> x (car *rightmost*)))
      (setf *rightmost* (cons x y)))
    (loop for letter in '(0 1 2 3  1 1 2 2  2 2 1 1  3 2 1 0)
          for i from 0
          for square = (cons (+ x (mod i 4)) (+ y (floor i 4)))
          do (setf (gethash square *squares*) (char edge letter))
          collect square)))

(defun region (square)
  (let ((colour (gethash square *squares*)) (found '()))
    (labels ((visit (x y &aux (here (cons x y)))
               (when (and (eql (gethash here *squares*) colour) (not (member here found :test #'equal)))
                 (push here found)
                 (visit (1- x) y) (visit (1+ x) y) (visit x (1- y)) (visit x (1+ y)))))
      (visit (car square) (cdr square)))
    found))

(defun score (new)
  (let ((counted '()))
    (dolist (square new (length counted))
      (let ((region (region square)))
        (unless (subsetp region new :test #'equal)
          (setf counted (union counted region :test #'equal)))))))

(defun play (card)
  (let ((x (if *rightmost* (+ 4 (car *rightmost*)) 0))
        (y (if *rightmost* (cdr *rightmost*) 0)))
    (list x y nil (score (lay card x y nil)))))

;;; Only a head-to-head table calls this.
(defun observe (card x y spin)
  (lay card x y spin))

# A survey in eight shards. Each pod solves its shard in its own process, and a restarted pod
# carries on from its file. Sum them up with:  dealproof merge /surveys/golf-*.csv
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: dealproof-surveys
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: dealproof-survey
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      # An interrupted survey exits with 143, so only a whole shard completes its index.
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: survey
          image: dealproof:1.0.0
          # The index runs from 0, and shard 0 is another name for the last.
          command:
            - dealproof
            - survey
            - --preset=golf
            - --deals=1..10000000
            - --shard=$(SHARD)/8
            - --csv=/surveys/golf-$(SHARD).csv
            - --resume
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            limits:
              cpu: "2"
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: surveys
              mountPath: /surveys
      volumes:
        - name: surveys
          persistentVolumeClaim:
            claimName: dealproof-surveys
